# From the top of the checkout: conda env create -f environment.yml
name: retrieval-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Later Pythons break ir-measures, and have no Faiss wheel on older Macs.
  - python>=3.11,<3.14
  - filelock>=3.12,<5
  - ipython>=8.18,<10
  - ipywidgets>=8.1,<9
  - jinja2>=3.1,<4
  - jupyter_client>=8.6,<9
  - jupyterlab>=4.2,<5
  - matplotlib-base>=3.10,<4
  - nbformat>=5.10,<6
  - numpy>=2,<3
  - openpyxl>=3.1,<4
  - pandas>=2.2,<4
  - pyarrow>=17,<30
  # For the tests.
  - babel>=2.17,<3
  - hatchling>=1.25,<2
  - nbclient>=0.10,<1
  - nbval>=0.11,<1
  - psutil>=6,<9
  - pytest>=8.2,<10
  - pytest-xdist>=3.5,<4
  - scikit-learn>=1.5,<2
  - scipy>=1.13,<2
  - pip>=23
  - pip:
      # The course itself, which brings Faiss wherever it has a wheel.
      - -e .[site]
      # For the tests.
      - ir-measures>=0.4,<1; sys_platform == 'darwin' or platform_machine == 'x86_64' or platform_machine == 'AMD64'
      - playwright>=1.48,<2
      - pytrec-eval-terrier>=0.5.6,<1; sys_platform == 'darwin' or platform_machine == 'x86_64' or platform_machine == 'AMD64'
