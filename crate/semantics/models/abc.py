def abstractproperty(fget): return property(fget)
