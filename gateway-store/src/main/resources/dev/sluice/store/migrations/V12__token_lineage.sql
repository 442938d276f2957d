-- The token that the issuer used, if any. Whoever holds that one may hold this one too.
ALTER TABLE token_issuers ADD COLUMN issued_with TEXT;
DROP INDEX token_issuers_by_owner;
