source: {file: views.csv}
lookups:
  page: {file: pages.csv, match: path, return: section}
target: {file: out/result.csv}
