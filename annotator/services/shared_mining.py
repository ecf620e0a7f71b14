from annotator.services.jobs import Claim
from bootstrapping.mining import Guesser, guess_here


def guesser(claim: Claim) -> Guesser:
    return guess_here
