from first_edition import chapter, preface
from second_edition import chapter

print(preface(), chapter())
