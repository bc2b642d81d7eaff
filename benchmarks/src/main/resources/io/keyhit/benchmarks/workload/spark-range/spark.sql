CREATE TEMPORARY VIEW visits (visit_id STRING, ip BIGINT, visited_at STRING, bytes STRING, page STRING, note STRING)
USING csv OPTIONS (path 'visits.csv', header true);
CREATE TEMPORARY VIEW networks (first_ip BIGINT, last_ip BIGINT, owner STRING, city STRING, country STRING)
USING csv OPTIONS (path 'networks.csv', header true);

INSERT OVERWRITE DIRECTORY 'out/result.csv' USING csv OPTIONS (header true)
SELECT /*+ BROADCAST(n) */ v.*, n.owner, n.city, n.country FROM visits v LEFT JOIN networks n ON v.ip BETWEEN n.first_ip AND n.last_ip;
