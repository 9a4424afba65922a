# `yoke plugins PLUGIN_NAME --plugin-path build` lists the options.
stages:
  - use: PLUGIN_NAME
    strips: 10000
