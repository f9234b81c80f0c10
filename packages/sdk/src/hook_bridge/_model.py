"""The base of every generated model."""

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    # An event needs few of the models, so each builds its validator on first use.
    model_config = ConfigDict(frozen=True, defer_build=True)
