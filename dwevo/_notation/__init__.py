"""What people type: dice expressions such as 4d6kh3, and lists of dice such as "A, Z".

`tokens` cuts an expression into pieces, and `parser` makes a `tree` of them. `rolling` and `odds`
are the two ways to evaluate that tree. `expressions` has the public functions.
"""
