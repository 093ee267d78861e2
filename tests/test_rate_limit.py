from tourney.rate_limit import TokenBucket


def test_a_burst_passes_and_then_only_the_rate_however_long_the_silence_before():
    bucket = TokenBucket(per_second=2, burst=3)
    assert [bucket.allows(0) for _ in range(4)] == [True, True, True, False]
    assert [bucket.allows(1) for _ in range(3)] == [True, True, False]
    assert (bucket.allows(1000, cost=4), bucket.allows(1000, cost=3)) == (False, True)
