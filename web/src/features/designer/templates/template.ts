/** What a template is made of. Its logic is written once, and each of its texts in both languages.
 * Nothing here needs a browser. */
import type { Language } from '../../../lib/i18n/language';
import type { ListColumn } from '../../../lib/api/types';

export class Words {
  constructor(
    private readonly english: string,
    private readonly chinese: string,
  ) {}

  in(language: Language): string {
    return language === 'en' ? this.english : this.chinese;
  }
}

export const say = (english: string, chinese: string) => new Words(english, chinese);

export const ROLES = {
  hr: say('HR', '人事'),
  office: say('Office manager', '行政'),
  it: say('IT', 'IT 管理员'),
  buyer: say('Buyer', '采购员'),
  legal: say('Legal', '法务'),
  accountant: say('Accountant', '会计'),
  cashier: say('Cashier', '出纳'),
  financeHead: say('Head of finance', '财务负责人'),
  keeper: say('Keeper of the seals', '印章保管人'),
  chief: say('General manager', '总经理'),
};

export type Role = keyof typeof ROLES;

/** User ids. Any one of a role's people may act for it. */
export type Cast = Partial<Record<Role, string[]>>;

/** Group ids, for the roles that groups fill in place of people. */
export type GroupCast = Cast;

/** A decision table that picks a role by the value of one choice. */
export interface Table {
  name: Words;
  field: string;
  label: Words;
  rows: [values: string[], role: Role][];
}

export interface Approval {
  kind: 'approval';
  id: string;
  name: Words;
  by: Role | 'manager' | Table;
  /** The keys of the fields that this step fills in, and the applicant does not. */
  fills?: string[];
}

export type Step =
  | Approval
  | { kind: 'copy'; id: string; name: Words; by: Role }
  | { kind: 'when'; id: string; name: Words; condition: string; steps: Step[] }
  | { kind: 'together'; id: string; name: Words; steps: Step[] };

export const approval = (id: string, name: Words, by: Approval['by'], fills?: string[]): Step => ({
  kind: 'approval',
  id,
  name,
  by,
  fills,
});

export const copy = (id: string, name: Words, by: Role): Step => ({ kind: 'copy', id, name, by });

export const when = (id: string, name: Words, condition: string, ...steps: Step[]): Step => ({
  kind: 'when',
  id,
  name,
  condition,
  steps,
});

/** Each of the steps is a branch. */
export const together = (id: string, name: Words, ...steps: Step[]): Step => ({
  kind: 'together',
  id,
  name,
  steps,
});

/** As bf:control has them. */
export interface Control {
  id: string;
  name: Words;
  when?: string;
  approvedBy?: string;
  covers?: string;
  different?: string;
  before?: string;
}

export interface TemplateList {
  id: string;
  name: Words;
  columns: (Omit<ListColumn, 'name'> & { name: Words })[];
}

export interface Template {
  key: string;
  name: Words;
  description: Words;
  category: Words;
  icon: string;
  title: Words;
  /** What its serial numbers begin with. */
  prefix: Words;
  /** Components of form-js, with Words for their texts. */
  fields: object[];
  checks?: { require: string; message: Words }[];
  steps: Step[];
  /** Approves in place of the manager of somebody who has none. */
  standIn: Role;
  controls: Control[];
  /** Money has been paid or a seal applied, which a change would repeat and a voiding not undo. */
  isFinal?: boolean;
  draw?: { ledger: string; name: Words; account: string; amount: string };
  lists?: TemplateList[];
  /** What the company should enter to get all of it. */
  upkeep?: Words;
}

export const stepsIn = (steps: Step[]): Step[] =>
  steps.flatMap((step) => ('steps' in step ? stepsIn(step.steps) : [step]));

function rolesAt(step: Step): Role[] {
  if (!('by' in step) || step.by === 'manager') return [];
  return typeof step.by === 'string' ? [step.by] : step.by.rows.map(([, role]) => role);
}

/** In the order in which a request meets them. */
export const rolesOf = ({ steps, standIn }: Template) => [
  ...new Set([...stepsIn(steps).flatMap(rolesAt), standIn]),
];

export const stepsOf = ({ steps }: Template, role: Role) =>
  stepsIn(steps).filter((step) => rolesAt(step).includes(role));

/** A stand-in is a person, and so are those whom a table names. */
export const takesGroups = (template: Template, role: Role) =>
  role !== template.standIn &&
  stepsOf(template, role).every((step) => 'by' in step && step.by === role);

/** The roles that a control keeps apart, where an earlier approval could leave one with nobody. */
export function clashesIn({ steps, controls }: Template, cast: Cast): Role[][] {
  return controls
    .map(({ different = '' }) =>
      stepsIn(steps)
        .filter(({ id }) => different.split(' ').includes(id))
        .flatMap(rolesAt),
    )
    .filter((roles) =>
      roles.some((role, index) => {
        const earlier = roles.slice(0, index).flatMap((other) => cast[other] ?? []);
        const [only, second] = cast[role] ?? [];
        return only !== undefined && second === undefined && earlier.includes(only);
      }),
    );
}
