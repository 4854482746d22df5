from courier import cycle as dispatch
