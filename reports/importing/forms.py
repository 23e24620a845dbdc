from django import forms
from django.core.files.uploadedfile import UploadedFile

from records.models import Upload
from sources.tables import LARGEST_TABLE

_LIMIT = f"{LARGEST_TABLE >> 20} MiB"


class UploadForm(forms.ModelForm):
    required_css_class = "required"
    field_order = ["source", "file"]

    file = forms.FileField(max_length=255, help_text=f"Excel (.xlsx), CSV or JSON, up to {_LIMIT}.")

    class Meta:
        model = Upload
        fields = ["source", "dated", "licence", "name", "year"]

    def clean_file(self) -> UploadedFile:
        if self.cleaned_data["file"].size > LARGEST_TABLE:
            raise forms.ValidationError(f"It is over {_LIMIT}. Split it.")
        return self.cleaned_data["file"]

    def clean_year(self) -> int | None:
        if (year := self.cleaned_data["year"]) is not None and not 1000 <= year <= 2999:
            raise forms.ValidationError("Give a year of four digits, like 2024.")
        return year
