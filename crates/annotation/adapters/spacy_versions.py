"""Print the versions of spaCy and of a model, without the seconds that importing spaCy takes.

Argument: a spaCy model. Without one, all installed models are listed.
"""

import sys


def main() -> None:
    # Files in the user's folder must not be imported in place of Python's modules.
    sys.path = [folder for folder in sys.path if folder]
    from importlib import metadata

    packages = sys.argv[1:] or sorted(
        entry.name
        for package in metadata.distributions()
        for entry in package.entry_points
        if entry.group == "spacy_models"
    )
    print("spacy", metadata.version("spacy"))
    for package in packages:
        try:
            print(package, metadata.version(package))
        except (metadata.PackageNotFoundError, ValueError):
            print(package, "is no package")


if __name__ == "__main__":
    main()
