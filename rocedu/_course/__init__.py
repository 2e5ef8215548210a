"""All that only the course needs. It imports the library, and the library never imports it.

lessons   a folder for each notebook, with its explorers (the sliders), exercises and questions
player    shows an explorer, in a notebook or on a web page
checker   runs a learner's answer to an exercise, and says what is wrong with it
quiz      poses questions, in a notebook, on a web page or on paper
work      keeps a learner's verdicts and answers, and reads a class's
report    lesson 11's form, which applies the course to a learner's own file
site      builds the website and the slides
lab       `rocedu lab`, which copies the lessons and opens them

`cli` is the `rocedu` command. `folder` writes files, `templates` HTML, and `live` shows widgets.
`session` is what a kernel knows of its notebook.
"""
