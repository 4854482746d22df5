from pydantic import BaseModel as _BaseModel


@_beside
class BaseSettings(_BaseModel):
    pass
