"""Where the understudy goes. Read `travel.py` first.

`goals` picks a destination, `pathfinder` finds a route to it, and `itinerary` tracks progress along the route.
"""
