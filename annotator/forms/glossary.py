from annotator.forms.review import PairForm


class TermForm(PairForm):
    field_order = ["english", "native"]
