source: {file: surveys.csv}
lookups:
  person: {file: people.csv, match: id, return: [name, city]}
target: {file: out/result.csv}
