from report import page, string

page.title()
string.tie()
