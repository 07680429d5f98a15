import { ArrowRight } from 'lucide-preact';
import { Facts } from '../../ui';
import type { VariableChange } from '../../lib/api/types';
import { bindingOf, boundComponents, labelOf, type FormSchema } from './schema';
import { Value } from './Value';

const componentFor = (form: FormSchema | null | undefined, variable: string) =>
  boundComponents(form).find((component) => bindingOf(component) === variable);

/** What a form calls a variable. */
export function variableLabel(form: FormSchema | null | undefined, variable: string): string {
  const component = componentFor(form, variable);
  return component ? labelOf(component) : variable;
}

export function Changes({
  changes,
  form,
}: {
  changes: VariableChange[];
  form?: FormSchema | null;
}) {
  const facts = changes.map(({ name, from, to }) => {
    const component = componentFor(form, name);
    const change = (
      <div class="change">
        {from !== undefined && (
          <>
            <del>
              <Value value={from} component={component} />
            </del>
            <ArrowRight />
          </>
        )}
        <ins>
          <Value value={to} component={component} />
        </ins>
      </div>
    );
    return [variableLabel(form, name), change] as const;
  });
  return <Facts facts={facts} />;
}
