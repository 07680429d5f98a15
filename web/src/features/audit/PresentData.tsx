import { boundComponents, variableOf } from '../../domain/forms/schema';
import { StepForm } from '../../domain/forms/StepForm';
import { Value } from '../../domain/forms/Value';
import type { RequestRecord } from '../../domain/request/load';
import { Facts } from '../../ui';

/** The request's form, and then the variables that later steps and programs have added. */
export function PresentData({ record: { page, instance } }: { record: RequestRecord }) {
  const inForm = boundComponents(page.step.form).map(variableOf);
  const others = Object.entries(page.step.form ? instance.variables : {})
    .filter(([name]) => !inForm.includes(name))
    .map(([name, value]) => [name, <Value value={value} />] as const);
  return (
    <div class="facts">
      <section>
        <StepForm
          step={{ ...page.step, fields: [] }}
          states={page.states}
          variables={instance.variables}
        />
      </section>
      {others.length > 0 && <Facts facts={others} />}
    </div>
  );
}
