"""The three levels of doubt that every stage goes by.

A cost is a natural logarithm: a choice that costs 3 is 20 times less likely than the likeliest.
"""

DOUBTFUL = 2.5  # another answer that costs less is looked at again, and shown to the user
SERIOUS = 5.0  # one that costs more cannot change a verdict
MOST_COST = 8.0  # of a choice that is worth a try
