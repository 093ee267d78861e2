from tourney.supervisor.venues.ut2004.joining import JoinOrder


def test_bots_come_in_among_the_people_as_the_order_was_drawn():
    arrivals, there = JoinOrder([0, 1, 2, 3, 4], people={1, 3}, longest_pause=3), set()

    def admitted_once(*people):
        there.update(people)
        for second in range(10):
            arrivals.advance(arrivals.last_at + second, there | arrivals.admitted, waits_for_people=True)
        return sorted(arrivals.admitted)

    assert [admitted_once(), admitted_once(3), admitted_once(1)] == [[0], [0, 2], [0, 2, 4]]
