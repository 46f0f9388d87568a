pragma solidity 0.8.30;

interface IERC20 {
    function transfer(address to, uint n) external returns (bool);
    function transferFrom(address from, address to, uint n) external returns (bool);
    function approve(address to, uint n) external returns (bool);
    function allowance(address from, address to) external view returns (uint);
    function balanceOf(address who) external view returns (uint);
    function decimals() external view returns (uint8);
}

abstract contract Owned {
    address owner = msg.sender;
    error NotOwner();
    modifier onlyOwner() { if (msg.sender != owner) revert NotOwner(); _; }
}

library TransferHelper {
    function safeTransferFrom(address t, address from, address to, uint n) internal {
        (bool ok, bytes memory r) = t.call(abi.encodeWithSignature("transferFrom(address,address,uint256)", from, to, n));
        require(ok && (r.length == 0 || abi.decode(r, (bool))));
    }
}

library AsmTransfer {
    function pull(address t, address from, uint n) internal {
        bool ok;
        assembly {
            let p := mload(0x40)
            mstore(p, shl(224, 0x23b872dd))
            mstore(add(p, 4), from)
            mstore(add(p, 36), address())
            mstore(add(p, 68), n)
            ok := call(gas(), t, 0, p, 100, 0, 32)
            ok := and(ok, or(iszero(returndatasize()), eq(mload(0), 1)))
        }
        require(ok);
    }
}

contract Escrow {
    mapping(address => mapping(address => uint)) credit;
    function deposit(address t, uint n) external { AsmTransfer.pull(t, msg.sender, n); credit[t][msg.sender] += n; } //~ medium
}

contract Basket {
    mapping(address => mapping(address => uint)) credit;
    function fund(address[] calldata t, uint n) external {
        for (uint i; i < t.length; i++) {
            (bool ok, bytes memory r) = t[i].call(abi.encodeCall(IERC20.transferFrom, (msg.sender, address(this), n))); //~ medium
            if (!ok || (r.length != 0 && !abi.decode(r, (bool)))) revert();
            credit[msg.sender][t[i]] += n;
        }
    }
}

// Reading the balance reverts where there is no code.
contract Measured {
    mapping(address => mapping(address => uint)) credit;
    function deposit(address t, uint n) external {
        uint before = IERC20(t).balanceOf(address(this));
        TransferHelper.safeTransferFrom(t, msg.sender, address(this), n);
        credit[t][msg.sender] += IERC20(t).balanceOf(address(this)) - before;
    }
}

// Only tokens with code can be listed.
contract Listed is Owned {
    mapping(address => bool) listed;
    mapping(address => mapping(address => uint)) credit;
    function list(address t) external onlyOwner { require(t.code.length > 0); listed[t] = true; }
    function deposit(address t, uint n) external { require(listed[t]); TransferHelper.safeTransferFrom(t, msg.sender, address(this), n); credit[t][msg.sender] += n; }
}
