import tools

tools.saw()
