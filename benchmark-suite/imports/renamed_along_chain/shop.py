from depot import dispatch as deliver
