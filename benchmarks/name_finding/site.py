def site(report): pass
