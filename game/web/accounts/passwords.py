"""Changing and resetting a password, with Django's own views."""

from django.conf import settings
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse_lazy

from game.rate_limits import Rate
from game.web.identity import address_of
from game.web.refusals import shows_refusals


class ChangePassword(SuccessMessageMixin, auth_views.PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/new_password.html"
    success_url = reverse_lazy("account")
    success_message = "Your password is changed, and your other devices are signed out."


class ChooseNewPassword(SuccessMessageMixin, auth_views.PasswordResetConfirmView):  # type: ignore[type-arg]
    template_name = "accounts/new_password.html"
    success_url = reverse_lazy("sign_in")
    success_message = "Your password is changed. Sign in with the new one."


@shows_refusals
def forgot_password(request: HttpRequest) -> HttpResponse:
    form = PasswordResetForm(request.POST or None) if settings.HANOI_SENDS_MAIL else None
    if form and form.is_valid():
        Rate.RESETS.spend(address_of(request))
        Rate.RESET_MAILS.spend(form.cleaned_data["email"].casefold())
        form.save(
            request=request,
            subject_template_name="accounts/reset_subject.txt",
            email_template_name="accounts/reset_mail.txt",
            extra_email_context={"origin": settings.HANOI_PUBLIC_URL},
        )
        return render(request, "accounts/forgot_password.html", {"sent": True})
    return render(request, "accounts/forgot_password.html", {"form": form})
