name: rocedu
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pytorch-cpu>=2.6
  - numpy>=2.0
  - matplotlib-base>=3.10
  - pillow>=10.1
  - ipywidgets>=8.1
  - anywidget>=0.11
  - jupyterlab>=4.4
  - scikit-learn>=1.6
  - pandas>=2.2
  - openpyxl>=3.1
  - chardet>=7.4
  - cloudpickle>=3.0
  - beautifulsoup4>=4.13
  - jinja2>=3.1
  - latex2mathml>=3.77
  - nbclient>=0.10
  - nbconvert-core>=7.16
  - nbformat>=5.10
  - pygments>=2.18
  - nbval>=0.11
  - hatchling>=1.27
  - pip
