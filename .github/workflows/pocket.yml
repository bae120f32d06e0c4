# Publishes the pocket app. Under Settings, Pages, set the source to GitHub Actions first.
name: Pocket app

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest # it comes with Node.js
    permissions:
      contents: read
      pages: read
    env:
      COMPANION_DATA_DIR: data
      CATALOGUE: data/catalogue.sqlite3
      # The site keeps this copy for the next build. A cache of Actions would last only a week.
      COPY: last-catalogue.bin
      CARD_SERVICE_LIMIT: 20m
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install .
      - id: site
        uses: actions/configure-pages@v5
        continue-on-error: true # only the next step needs it

      - name: Take the last cards from the published site
        env:
          SITE: ${{ steps.site.outputs.base_url }}
        run: |
          mkdir -p "$COMPANION_DATA_DIR"
          if ! {
            curl --fail --silent --show-error --location --retry 3 --max-time 120 \
              --output "$RUNNER_TEMP/$COPY" "$SITE/$COPY" &&
            gzip --decompress < "$RUNNER_TEMP/$COPY" > "$CATALOGUE" &&
            companion cards search Pikachu > /dev/null
          }; then
            rm -f "$CATALOGUE"
            echo "The site has no cards that this version can use."
          fi

      # In every language, since a phone cannot add one.
      - name: Get the cards
        continue-on-error: true
        run: |
          timeout --kill-after=10s "$CARD_SERVICE_LIMIT" companion cards update \
            --language fr --language de --language es --language it --language pt ||
            echo "::warning::The card service failed. The site keeps the cards that it had, if any."

      - run: companion pocket "$RUNNER_TEMP/site"

      - name: Keep the cards for the next build
        run: |
          if [ -f "$CATALOGUE" ]; then
            gzip --no-name < "$CATALOGUE" > "$RUNNER_TEMP/site/$COPY"
          fi

      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
