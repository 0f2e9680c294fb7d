#!/bin/sh
# Copy the pages' libraries, unchanged and with their licences, from the versions that package.json pins.
set -eu
cd "$(dirname "$0")/.."
npm install --silent
vendor=src/paravent/web/static/vendor
rm -rf "$vendor"
mkdir -p "$vendor/preact" "$vendor/htm"
# These builds are plain scripts. The modules would need an import map, which older phones lack.
(cd node_modules/preact && cp LICENSE dist/preact.umd.js hooks/dist/hooks.umd.js "../../$vendor/preact")
(cd node_modules/htm && cp LICENSE dist/htm.umd.js "../../$vendor/htm")
