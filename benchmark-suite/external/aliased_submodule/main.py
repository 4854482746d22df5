import charts.bars as plots
from report import totals

print(plots.draw(totals()))
