import { statSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { isMap, isNode, isScalar, isSeq } from 'yaml';
import { ExpectedError, explain, explainFileError, InputError } from '../../domain/errors.ts';
import type { Money } from '../../domain/money.ts';
import { parseServerUrl } from '../../domain/server.ts';
import { profileSettings } from '../../state/settings.ts';
import { labelled, type Phrase, t } from '../../text/phrase.ts';
import { readFile } from '../files/source.ts';
import { decodeText } from '../files/text.ts';
import { maxYamlKilobytes, readYaml, YamlError } from '../files/yaml.ts';

export interface Rules {
  'state-dir': string;
  /** The first names the record; the others are the same server. */
  server: string[];
  'max-amount': Money;
  'max-total': Money;
  'max-count': number;
  'max-daily-total': Money;
  'second-approval-above': Money;
  /** Sign-in names. */
  approvers: string[];
}

export type RuleName = keyof Rules;

export interface Rule<Name extends RuleName = RuleName> {
  name: Name;
  value: Rules[Name];
  file: string;
  line: number;
}

function textOf(node: unknown): string {
  const text = isScalar(node) ? String(node.value ?? '').trim() : undefined;
  if (text) return text;
  throw new InputError(t('需要一个值', 'Needs one value'));
}

function folder(node: unknown): string {
  if (isAbsolute(textOf(node))) return resolve(textOf(node));
  throw new InputError(t('须是绝对路径', 'Must be an absolute path'));
}

const textsOf = (node: unknown) => (isSeq(node) && node.items.length > 0 ? node.items : [node]).map(textOf);

const servers = (node: unknown) => textsOf(node).map((text) => parseServerUrl(text));

/** A list, or one line of names with commas between them. */
function signIns(node: unknown): string[] {
  const names = textsOf(node).flatMap((text) => text.split(/\s*[,，、;；]\s*/).filter(Boolean));
  if (names.length > 0) return names;
  throw new InputError(t('需要至少一个登录账号', 'Needs at least one sign-in'));
}

const amount = (node: unknown) => profileSettings['max-amount'].parse(textOf(node));

const parsers: { [Name in RuleName]: (node: unknown) => Rules[Name] } = {
  'state-dir': folder,
  server: servers,
  'max-amount': amount,
  'max-total': amount,
  'max-count': (node) => profileSettings['max-count'].parse(textOf(node)),
  'max-daily-total': amount,
  'second-approval-above': amount,
  approvers: signIns,
};

function ruleOf(name: string, node: unknown, earlier: readonly Rule[]): Pick<Rule, 'name' | 'value'> {
  const known = Object.keys(parsers).join(', ');
  if (!Object.hasOwn(parsers, name))
    throw new InputError(t(`没有这条规则。可用：${known}`, `No such rule. There are: ${known}`));
  if (earlier.some((rule) => rule.name === name)) throw new InputError(t('写了两次', 'It is given twice'));
  return { name: name as RuleName, value: parsers[name as RuleName](node) };
}

/** The sound rules are kept beside the faults, so that reads still find the team's folder. */
export async function readPolicyFile(file: string): Promise<{ rules: Rule[]; faults: Phrase[] }> {
  const [rules, faults]: [Rule[], Phrase[]] = [[], []];
  const fault = (line: number, cause: Phrase) =>
    faults.push(labelled(t(`${file} 第 ${line} 行`, `${file}, line ${line}`), cause));
  try {
    if (!statSync(file).isFile()) throw new InputError(t('不是文件', 'it is not a file'));
    const { document, lineAt } = readYaml(decodeText(await readFile(file, maxYamlKilobytes / 1024)), 'failsafe');
    const { contents } = document;
    if (contents && !isMap(contents) && !(isScalar(contents) && !contents.value))
      fault(lineAt(contents.range?.[0]), t('每行应是“规则: 值”，冒号后有空格', 'Each line is "rule: value"'));
    for (const { key, value } of isMap(contents) ? contents.items : []) {
      const [name, line] = [isScalar(key) ? String(key.value) : '?', lineAt(isNode(key) ? key.range?.[0] : 0)];
      try {
        rules.push({ ...ruleOf(name, value, rules), file, line });
      } catch (error) {
        fault(line, labelled(name.slice(0, 60), explain(error)));
      }
    }
  } catch (error) {
    if (error instanceof YamlError) fault(error.line, error.text);
    else if (error instanceof ExpectedError && error.message.startsWith(file)) faults.push(error.text);
    else faults.push(explainFileError(file, error));
  }
  return { rules, faults: faults.slice(0, 10) };
}
