import sys

from dwevo._cli import main

sys.exit(main())
