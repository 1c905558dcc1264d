# Builds the app for phones, and puts it on GitHub Pages. In the repository's settings, Pages must have GitHub Actions
# as its source.
name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: publish

jobs:
  # Installed apps update themselves, so only a commit that passes is published. Linux runs the tests of the app.
  checks:
    uses: ./.github/workflows/checks.yml
    with:
      linux-only: true

  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    env:
      PATCHLENS_CACHE_DIR: ${{ github.workspace }}/.parts_cache
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: pyproject.toml
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: actions/cache@v5
        with:
          path: .parts_cache
          key: parts-${{ hashFiles('patchlens/site/packages.py', 'patchlens/site/gluecard.py', 'ui/device/gluecard.cc') }}
      - run: python run.py site public
      - uses: actions/upload-pages-artifact@v5
        with:
          path: public

  deploy:
    needs: [checks, build]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
