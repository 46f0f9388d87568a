// `emergencyWithdraw` clears the stake and leaves the pool's total.
pragma solidity 0.8.30;

contract Farm {
    struct User { uint amount; uint at; }
    mapping(uint => uint) total;
    mapping(uint => mapping(address => User)) users;
    function deposit(uint id) external payable { users[id][msg.sender].amount += msg.value; total[id] += msg.value; }
    function withdraw(uint id, uint n) external { users[id][msg.sender].amount -= n; total[id] -= n; payable(msg.sender).transfer(n); }
    function emergencyWithdraw(uint id) external { //~ medium
        uint n = users[id][msg.sender].amount;
        delete users[id][msg.sender];
        payable(msg.sender).transfer(n);
    }
}
