"""Quizzes. Python makes every version of a question, and quiz.js only compares an answer with it.

question  one question, and the checks that it is well defined
quiz      several questions, and their versions
widget    a quiz in a notebook, whose `links` open the lessons
course    the lessons' own quizzes, by name
exam      papers to print, and their key; `earlier` guards those that a folder already holds
"""
