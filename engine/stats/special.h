/* Using GSL's special functions on figures that come from a deck. */
#pragma once

/* GSL aborts the program on an underflow or a series that does not converge. After this it returns 0 or NAN. */
void gpss_special_prepare (void);
