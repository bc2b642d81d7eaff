source: {file: counts.csv}
lookups:
  person: {file: people.csv, match: id, return: city}
target: {file: out/result.csv}
