"""Imported only for a caller who has given a polars column."""

import polars


class Strings(polars.Series):
    """A column of grids. Programs that take results for NumPy arrays call `tolist`."""

    tolist = polars.Series.to_list
