{# Moodle reads each text as HTML, so it is escaped once for HTML, and again for XML. #}
{% macro html(tag, words) %}<{{ tag }} format="html"><text>{{ words | text | forceescape }}</text></{{ tag }}>{% endmacro %}

{% macro answer(question, value, fraction, reply, is_rounded=false) %}
{% if question.options %}
<answer fraction="{{ fraction }}" format="html"><text>{{ value | text | forceescape }}</text>
{% else %}
<answer fraction="{{ fraction }}"><text>{{ value if value is string else "%.15g" % value }}</text>
<tolerance>{{ "%.7g" % (0.5000005 * 10 ** -question.decimals if question.decimals and not is_rounded else 0) }}</tolerance>
{% endif %}
{{ html("feedback", reply) }}
</answer>
{% endmacro %}

{% macro asked(question) %}
<p style="white-space:pre-wrap">{{ question.text | text }} {{ question.wanted }}</p>
{# Moodle would read 35%, 7/20 and 0,35 as 35, 7 and 35. #}
{% if question.decimals %}
<p>Type a plain number with a decimal point: no percentage, fraction or comma.</p>
{% elif not question.options %}
<p>Type a plain number: no percentage, fraction, comma or point.</p>
{% endif %}
{% if question.picture %}
{% set about = question.picture[1]["image/png"] %}
<p><img src="@@PLUGINFILE@@/picture.png" alt="{{ about.alt }}" width="{{ about.width }}"></p>
{% endif %}
{% endmacro %}

{% macro bank(exam, questions, written) %}
<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{% for versions in questions %}
{% set number = "%02d" % loop.index %}
{# The path names no context, such as $course$, so the questions go to the bank that was chosen. #}
<question type="category"><category><text>top/Exam {{ exam }}/Question {{ number }}</text></category></question>
{% for question in versions %}
<question type="{{ 'multichoice' if question.options else 'numerical' }}">
<name><text>Question {{ number }}, version {{ loop.index }}</text></name>
<questiontext format="html"><text>{{ asked(question) | forceescape }}</text>
{% if question.picture %}<file name="picture.png" path="/" encoding="base64">{{ question.picture[0]["image/png"] }}</file>{% endif %}
</questiontext>
{{ html("generalfeedback", question.why) }}
<defaultgrade>1</defaultgrade>
{% if question.options %}<single>true</single><shuffleanswers>true</shuffleanswers>{% endif %}
{# Moodle shows the first right answer as it stands here. So the rounded one comes first. #}
{% if question.decimals %}{{ answer(question, written(question, question.answer), 100, "Right.", true) }}{% endif %}
{{ answer(question, question.answer, 100, "Right.") }}
{% for value, reply in question.wrong %}{{ answer(question, value, 0, reply) }}{% endfor %}
{% if not question.options %}{{ answer(question, "*", 0, "Check your working.") }}{% endif %}
</question>
{% endfor %}
{% endfor %}
</quiz>
{% endmacro %}
