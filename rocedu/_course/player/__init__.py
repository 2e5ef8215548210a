"""What all explorers share. Python draws every picture, and the browser only swaps them.

explorer    the base class: controls, numbers, and the still picture of a saved notebook
own         `explore`, which makes one from a single function
sliders     the stops that a control offers, and their labels
data, marks the data that explorers are given, and what several of them draw or write alike
frames      the layers of a picture, and the frame that each shows at each setting
canvas, svg the matplotlib figure, as a fixed background and small moving parts
player      the widget, with notebook.js. player.js and player.css also play on the website
scripts     the JavaScript files, joined
"""
