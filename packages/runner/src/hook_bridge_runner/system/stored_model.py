"""The base of the generated models of stored files."""

from pydantic import BaseModel, ConfigDict


class StoredModel(BaseModel):
    # The models are strict, because a harness would not take "5" for 5 either.
    model_config = ConfigDict(strict=True, defer_build=True)
