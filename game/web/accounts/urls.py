from django.contrib.auth.views import LogoutView
from django.urls import path

from game.web.accounts import passwords, views

urlpatterns = [
    path("register", views.register, name="register"),
    path("sign-in", views.SignIn.as_view(), name="sign_in"),
    path("sign-out", LogoutView.as_view(), name="sign_out"),
    path("account", views.account, name="account"),
    path("account/email", views.change_email, name="change_email"),
    path("account/password", passwords.ChangePassword.as_view(), name="change_password"),
    path("account/data", views.download, name="download_data"),
    path("account/delete", views.delete, name="delete_account"),
    path("reset", passwords.forgot_password, name="forgot_password"),
    path("reset/<slug:uidb64>/<slug:token>", passwords.ChooseNewPassword.as_view(), name="reset"),
]
