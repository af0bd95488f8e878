"""From a user's files and corrections to a study, and the call that reads it again."""

from .study_files import read_study

__all__ = ["read_study"]
