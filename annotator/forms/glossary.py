from annotator.forms.review import PairForm


class TermForm(PairForm):
    field_order = ["english", "native"]
    may_stay_in_latin = True
