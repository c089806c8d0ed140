# Build the site with `python -m scripts.manual`, which first gathers its sources in build/manual.
site_name: dwevo
site_description: The 29 six-sided dice with expected value one
docs_dir: build/manual
site_dir: site
# A missing page is served at any depth, so only this can tell 404.html where the site is.
site_url: !ENV SITE_URL
use_directory_urls: false  # Links to pictures and to the page then work as they do in a clone.
extra_css: [docs/site.css]

theme:
  font: false  # It would be fetched from another host.
  features: [content.code.copy, navigation.footer, navigation.sections, search.highlight]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
    - media: "(prefers-color-scheme: dark)"
      scheme: slate

markdown_extensions:
  - md_in_html
  - tables
  - toc:
      permalink: true
  - pymdownx.highlight
  - pymdownx.superfences

plugins:
  - search:
      # Words end at spaces and punctuation. Japanese has no spaces, so each character is a word.
      separator: '[\s\-_,:!?？=\[\]()"/.]+|(?=[\u3000-\u9fff])|(?<=[\u3000-\u9fff])'
  - mkdocstrings:
      handlers:
        python:
          paths: [!ENV [DWEVO_SOURCE, .]]
          options:
            docstring_style: numpy
            docstring_section_style: list
            docstring_options:
              warn_missing_types: false
              warn_unknown_params: false
            filters: ["!^_"]
            heading_level: 3
            inherited_members: true
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_overloads: false
            show_root_heading: true
            show_root_full_path: true
            show_signature_annotations: true
            show_source: false
            summary:
              functions: true

nav:
  - dwevo: README.md
  - 日本語: docs/README.ja.md
  - Play: docs/index.html
  - Using the catalogue and odds:
      - docs/catalogue.md
      - docs/own-dice.md
      - docs/enumeration.md
      - docs/odds.md
      - docs/notation.md
      - docs/recipes.md
      - docs/pictures.md
      - docs/depending.md
      - docs/commands.md
      - docs/api.md
  - Playing and making:
      - docs/games.md
      - docs/own-game.md
      - docs/page.md
      - docs/solving.md
      - docs/analysis.md
      - docs/puzzles.md
      - docs/making.md
  - How it works:
      - docs/methods.md
      - docs/page-inside.md
      - docs/performance.md
      - docs/code.md
      - docs/releasing.md
      - CHANGELOG.md
