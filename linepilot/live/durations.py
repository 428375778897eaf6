"""Every duration that play goes by, in seconds."""

FRESH = 0.15  # a picture that has waited longer than this allows no press
AT_REST = 0.15  # a board must lie still for this long
AT_REST_IF_ANIMATED = 0.6  # or, if parts of it move, read the same for this long
A_FRAME = 0.035  # of a game; it takes one to feel a touch, and another to show it
TAP = 0.06  # a button is held down for this long
LONGEST_LAG = 2.5  # from a touch to its picture; assumed until a shorter one is measured
SETTLE = 0.5  # beyond the lag: what a picture lacks by then did not happen
ANSWER = 2.0  # a game has answered a finished board or a button by then
TOAST, NOTIFICATION, ADVERT = 4.0, 8.0, 40.0  # each has gone by then
SLOW_CAPTURE = 0.25  # slower ones are taken sparingly
WATCH_GAP = 0.3  # between the captures of `watch`
LOOK_GAP, IDLE_GAP = 0.02, 0.1  # between captures: just after a touch, and otherwise
