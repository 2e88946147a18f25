"""Direct speech and who speaks it: by the model where it can tell, else by rules on its mentions."""
