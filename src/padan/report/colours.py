"""The colours of the plots. Readers with any kind of colour blindness can tell them apart."""

BLUE = "#0072b2"
ORANGE = "#d55e00"
GREY = "#555555"
