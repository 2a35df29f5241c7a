import importlib
import json
import sys
import warnings

warnings.simplefilter("ignore")
module, function = sys.argv[1].split(".")
result = getattr(importlib.import_module(f"peers.{module}"), function)(*sys.argv[2:])
print("\n" + json.dumps(result))
