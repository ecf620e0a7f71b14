from django.db import models


def listing_indexes(
    table: str, owner: str, *, orders: list[str], filters: list[str]
) -> list[models.Index]:
    """An index for each order of a review list, holding all that its filters read.

    Any page of any search is then one walk along one index, with no sorting and no row read.
    """
    return [
        models.Index(
            fields=list(dict.fromkeys([owner, order, "id", *filters])), name=f"{table}_by_{order}"
        )
        for order in orders
    ]
