/** Writes the API's types, from the OpenAPI document that a program prints.
 * Usage: tsx tools/types.ts PROGRAM FILE */
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import openapiTypes, { astToString, type OpenAPI3 } from 'openapi-typescript';
import ts from 'typescript';

const [program = '', file = ''] = process.argv.slice(2);
const document = JSON.parse(execFileSync(program, { encoding: 'utf8' })) as OpenAPI3;

/** The server passes these objects on as form-js wrote them, so it declares no members. */
const FORM_JS_MEMBERS: Record<string, string> = { form: 'FormSchema', appearance: 'Appearance' };

const named = (name: string) => ts.factory.createTypeReferenceNode(name);
const isAny = (schema: unknown) => JSON.stringify(schema) === '{}';

const types = await openapiTypes(document, {
  rootTypes: true,
  rootTypesNoSchemaPrefix: true,
  inject: `import type { Appearance, FormSchema } from '../src/lib/api/form';
    import type { JsonValue, Variables } from '../src/lib/api/json';`,
  transform(schema, { path = '' }) {
    if (isAny(schema) || schema.anyOf?.some(isAny)) return named('JsonValue');
    const isFree = 'additionalProperties' in schema && isAny(schema.additionalProperties);
    const member = basename(path.replace(/\/anyOf\/0$/, ''));
    return isFree ? named(FORM_JS_MEMBERS[member] ?? 'Variables') : undefined;
  },
});
mkdirSync(dirname(file), { recursive: true });
writeFileSync(file, astToString(types));
