// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

interface IERC20 {
    function decimals() external view returns (uint8);
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library Transfers {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory out) = address(token).call(data);
        require(ok && (out.length == 0 ? address(token).code.length > 0 : abi.decode(out, (bool))), "Transfer failed");
    }
}

contract TokenCustody {
    using Transfers for IERC20;

    mapping(IERC20 => uint256) public totalClaims;
    mapping(IERC20 => mapping(address => uint256)) public claims;
    bool private busy;

    modifier guarded() {
        require(!busy, "Busy");
        busy = true;
        _;
        busy = false;
    }

    function deposit(IERC20 token, uint256 amount) external guarded {
        uint256 held = token.balanceOf(address(this));
        token.safeTransferFrom(msg.sender, address(this), amount);
        uint256 issued = (amount * (totalClaims[token] + 1e6)) / (held + 1);
        require(issued > 0, "Too little");
        claims[token][msg.sender] += issued;
        totalClaims[token] += issued;
    }

    function withdraw(IERC20 token, uint256 count) external guarded {
        uint256 amount = (count * (token.balanceOf(address(this)) + 1)) / (totalClaims[token] + 1e6);
        claims[token][msg.sender] -= count;
        totalClaims[token] -= count;
        token.safeTransfer(msg.sender, amount);
    }
}
