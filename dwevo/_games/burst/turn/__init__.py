"""One turn, given what each way of ending it is worth."""
