Vec = tuple[float, float, float]
