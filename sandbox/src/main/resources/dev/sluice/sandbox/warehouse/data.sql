-- Builds PROD as one role sees it; the variable `regions` holds that role's regions.
-- Every value follows from the row number, so all roles and all runs agree on a row.
CREATE TEMP MACRO draw(i, seed, n) AS (md5_number_lower(seed || i) % n)::INTEGER;
CREATE TEMP MACRO pick(i, seed, choices) AS choices[1 + draw(i, seed, len(choices))];

ATTACH ':memory:' AS PROD;
CREATE SCHEMA PROD.SALES;
CREATE SCHEMA PROD.SUPPORT;
CREATE SCHEMA PROD.PII;

CREATE TABLE PROD.SALES.PRODUCTS AS
SELECT PRODUCT_ID, NAME, CATEGORY, PRICE::DECIMAL(10, 2) AS PRICE
FROM (VALUES (1, 'Flow Meter', 'Hardware', 420), (2, 'Gate Valve', 'Hardware', 185.5),
             (3, 'Level Sensor', 'Hardware', 96), (4, 'Telemetry Plan', 'Software', 49),
             (5, 'Forecast Suite', 'Software', 310), (6, 'Site Survey', 'Services', 1200))
     AS products(PRODUCT_ID, NAME, CATEGORY, PRICE);

CREATE TABLE PROD.SALES.CUSTOMERS AS
SELECT i::INTEGER AS CUSTOMER_ID,
       pick(i, 'first', ['Alder', 'Brook', 'Cedar', 'Delta', 'Fjord', 'Harbor', 'Mesa', 'Tarn']) || ' '
           || pick(i, 'last', ['Farms', 'Utilities', 'Brewing', 'Mills', 'Power']) || ' ' || i AS NAME,
       pick(i, 'segment', ['Enterprise', 'Mid-market', 'Small business']) AS SEGMENT,
       ['TEST', 'EMEA', 'AMER', 'APAC', 'EMEA', 'AMER', 'APAC', 'EMEA', 'AMER', 'AMER'][1 + i % 10] AS REGION
FROM range(1, 201) AS numbers(i)
WHERE list_contains(getvariable('regions'), REGION);

CREATE TABLE PROD.SALES.ORDERS AS
SELECT i::INTEGER AS ORDER_ID, CUSTOMER_ID, PRODUCT_ID, REGION,
       DATE '2026-01-01' + draw(i, 'date', 365) AS ORDER_DATE,
       1 + draw(i, 'quantity', 12) AS QUANTITY,
       (QUANTITY * PRICE)::DECIMAL(12, 2) AS AMOUNT
FROM range(1, 5001) AS numbers(i)
JOIN PROD.SALES.CUSTOMERS ON CUSTOMER_ID = 1 + i % 200
JOIN PROD.SALES.PRODUCTS ON PRODUCT_ID = 1 + draw(i, 'product', 6)
ORDER BY i;

CREATE TABLE PROD.SUPPORT.TICKETS AS
SELECT i::INTEGER AS TICKET_ID, CUSTOMER_ID, REGION,
       TIMESTAMP '2026-01-01' + to_minutes(draw(i, 'opened', 525600)) AS OPENED_AT,
       pick(i, 'status', ['open', 'pending', 'closed', 'closed']) AS STATUS,
       pick(i, 'priority', ['low', 'normal', 'normal', 'high']) AS PRIORITY,
       pick(i, 'topic', ['Late delivery', 'Duplicate invoice', 'Sensor offline', 'Login fails', 'Refund request'])
           AS SUBJECT,
       pick(i, 'topic', ['The shipment is a week late and tracking has not moved.',
                         'We were billed twice for the same order.',
                         'The sensor stopped reporting after the firmware update.',
                         'The password reset link has expired when it arrives.',
                         'The valve arrived damaged and we would like a refund.']) AS BODY
FROM range(1, 601) AS numbers(i)
JOIN PROD.SALES.CUSTOMERS ON CUSTOMER_ID = 1 + i % 200
ORDER BY i;

CREATE TABLE PROD.PII.CONTACTS AS
SELECT CUSTOMER_ID, REGION,
       pick(CUSTOMER_ID, 'given', ['Ada', 'Chen', 'Ines', 'Kofi', 'Noor', 'Ravi']) || ' '
           || pick(CUSTOMER_ID, 'family', ['Berg', 'Diaz', 'Ito', 'Okafor', 'Weiss']) AS FULL_NAME,
       'contact' || CUSTOMER_ID || '@example.org' AS EMAIL,
       printf('+1-202-555-01%02d', CUSTOMER_ID % 100) AS PHONE
FROM PROD.SALES.CUSTOMERS;

CREATE VIEW PROD.SALES.CUSTOMER_DIRECTORY AS
SELECT CUSTOMER_ID, FULL_NAME, EMAIL FROM PROD.PII.CONTACTS;

-- Small here, but plans put it at 10 GB for each day of 2026.
CREATE TABLE PROD.SALES.WEB_EVENTS AS
SELECT i::INTEGER AS EVENT_ID, CUSTOMER_ID, REGION,
       DATE '2026-01-01' + draw(i, 'day', 365) AS EVENT_DATE,
       pick(i, 'page', ['home', 'pricing', 'docs', 'checkout']) AS PAGE
FROM range(1, 2001) AS numbers(i)
JOIN PROD.SALES.CUSTOMERS ON CUSTOMER_ID = 1 + i % 200
ORDER BY i;

-- Any statement that names it is slow.
CREATE VIEW PROD.SALES.ORDER_ARCHIVE AS SELECT * FROM PROD.SALES.ORDERS;

-- sleep_ms always gives NULL; the CASE is there to have it evaluated.
CREATE MACRO PROD.SALES."system$wait"(seconds) AS
    CASE WHEN sleep_ms((seconds * 1000)::BIGINT)::VARCHAR IS NULL THEN 'waited ' || seconds || ' seconds' END;
