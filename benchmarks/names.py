"""Finding names in text: `make bench-names`, or one section with ARGS=questions."""

from benchmarks.name_finding.marking import marking
from benchmarks.name_finding.mining import mining
from benchmarks.name_finding.questions import questions
from benchmarks.name_finding.scale import scale
from benchmarks.name_finding.site import site
from benchmarks.name_finding.subwords import subwords
from benchmarks.report import run

if __name__ == "__main__":
    run({each.__name__: each for each in (marking, questions, mining, subwords, scale, site)})
